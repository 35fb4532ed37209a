<?php
// Installs WordPress, and publishes the posts that standard input holds as JSON.
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
require __DIR__ . '/wp-config.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

function attach_image(int $post_id, string $title): int {
    ob_start();
    imagepng(imagecreatetruecolor(120, 80));
    $file = wp_upload_bits(sanitize_title($title) . '.png', null, ob_get_clean())['file'];
    $attachment_id = wp_insert_attachment(['post_title' => $title, 'post_mime_type' => 'image/png'], $file, $post_id);
    wp_update_attachment_metadata($attachment_id, wp_generate_attachment_metadata($attachment_id, $file));
    return $attachment_id;
}

function format_link(string $url, string $html): string {
    return '<p><a href="' . wp_make_link_relative($url) . "\">$html</a></p>";
}

$user_id = wp_install('Allotment notes', 'gardener', 'gardener@example.com', true, '', wp_generate_password())['user_id'];
wp_set_current_user($user_id);
// The sample post, page and privacy policy draft.
foreach ([1, 2, 3] as $post_id) wp_delete_post($post_id, true);
$wp_rewrite->set_permalink_structure('/%postname%/');
create_initial_taxonomies();

$category_ids = array_map('wp_create_category', ['Sowing', 'Pruning', 'Harvest', 'Storage']);
$tags = ['spring', 'summer', 'autumn', 'winter', 'greenhouse'];
$previous_id = null;
foreach (json_decode(stream_get_contents(STDIN)) as $index => $sample) {
    $content = '<p>' . implode('</p><p>', $sample->paragraphs) . '</p>';
    if ($previous_id) $content .= format_link(get_permalink($previous_id), get_the_title($previous_id));
    $post_id = $previous_id = wp_insert_post([
        'post_title' => $sample->title,
        'post_content' => $content,
        'post_status' => 'publish',
        'post_date' => gmdate('Y-m-d H:i:s', strtotime("2024-01-01 +$index weeks")),
        'post_category' => [$category_ids[$index % count($category_ids)]],
        'tags_input' => [$tags[$index % count($tags)]],
    ]);
    if ($index % 5 === 0) {
        $image_id = attach_image($post_id, "$sample->title, photo");
        $image_url = wp_make_link_relative(wp_get_attachment_url($image_id));
        // The editor links an image either to its attachment page or to its file.
        $target_url = $index % 10 === 0 ? get_attachment_link($image_id) : $image_url;
        $content .= format_link($target_url, "<img src=\"$image_url\" alt=\"$sample->title\">");
        wp_update_post(['ID' => $post_id, 'post_content' => $content]);
    }
    if ($index % 4 === 0) {
        wp_insert_comment(['comment_post_ID' => $post_id, 'comment_author' => 'Reader', 'comment_content' => $sample->comment]);
    }
}
$pages = [
    'About' => 'These notes record what grows on a plot of ninety square metres beside the railway, and what does not.',
    'Contact' => 'Leave a comment under any post, or visit the plot on the first Saturday of a month between ten and noon.',
];
foreach ($pages as $title => $text) {
    wp_insert_post(['post_type' => 'page', 'post_title' => $title, 'post_content' => $text, 'post_status' => 'publish']);
}
// The first request regenerates the rules, with every post type and sitemap route registered.
delete_option('rewrite_rules');

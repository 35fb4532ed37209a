<?php
// Disables outgoing requests and mail, and the avatars that a browser would load from another host.
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Outgoing requests are disabled.'));
add_filter('pre_wp_mail', '__return_false');
add_filter('pre_option_show_avatars', '__return_zero');

<?php
// The rewrite rules of a MediaWiki in /w, for `php -S`.
$path = rawurldecode(explode('?', $_SERVER['REQUEST_URI'])[0]);
if (str_starts_with($path, '/.')) {
    http_response_code(403);
    return;
}
$is_short_url = str_starts_with(getenv('ARTICLE_PATH'), '/wiki/') && preg_match('#^/wiki(/|$)#', $path);
if ($path !== '/' && !$is_short_url) return false;

$_SERVER['SCRIPT_NAME'] = '/w/index.php';
chdir(__DIR__ . '/w');
require 'index.php';

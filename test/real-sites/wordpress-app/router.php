<?php
// The rewrite rules of WordPress's .htaccess, for `php -S`.
$path = rawurldecode(explode('?', $_SERVER['REQUEST_URI'])[0]);
if (str_contains($path, '/.')) {
    http_response_code(403);
    return;
}
$script = is_dir(__DIR__ . $path) ? rtrim($path, '/') . '/index.php' : $path;
if (!is_file(__DIR__ . $script)) $script = '/index.php';
if (!str_ends_with($script, '.php')) return false;

// The scripts are symbolic links. Without ABSPATH, they would load the package's own wp-config.php.
define('ABSPATH', __DIR__ . '/');
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = $script;
unset($_SERVER['PATH_INFO']);
require __DIR__ . $script;

<?php
defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
define('DB_NAME', 'wordpress');
define('DB_USER', 'wordpress');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . getenv('DATABASE_SOCKET'));
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', getenv('SITE_ORIGIN') ?: 'http://127.0.0.1:' . ($_SERVER['SERVER_PORT'] ?? 80));
define('WP_SITEURL', WP_HOME);
define('WP_DEFAULT_THEME', 'twentytwentytwo');
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';

<?php
$wgSitename = 'Plant wiki';
$wgServer = getenv('SITE_ORIGIN') ?: 'http://127.0.0.1:' . ($_SERVER['SERVER_PORT'] ?? 80);
$wgScriptPath = '/w';
$wgArticlePath = getenv('ARTICLE_PATH') ?: '/wiki/$1';
$wgUsePathInfo = !str_contains($wgArticlePath, '?');
$wgSecretKey = str_repeat('0', 64);

$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = __DIR__ . '/.database';
// As in the installer's settings, the cache has its own database, so that a page view does not lock the main one.
$wgObjectCaches[CACHE_DB] = [
    'class' => SqlBagOStuff::class,
    'server' => ['type' => 'sqlite', 'dbname' => 'wikicache', 'tablePrefix' => '', 'dbDirectory' => $wgSQLiteDataDir, 'trxMode' => 'IMMEDIATE', 'flags' => 0, 'variables' => ['synchronous' => 'OFF']],
];
$wgCacheDirectory = __DIR__ . '/.cache';
$wgLocalisationCacheConf['store'] = 'array';
$wgJobRunRate = 0;

$wgPingback = false;
$wgEnableEmail = false;
$wgUseInstantCommons = false;

wfLoadSkin('Vector');
$wgDefaultSkin = 'vector';

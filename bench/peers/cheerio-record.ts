import { load } from 'cheerio';
import { normalizeUrl } from '../../src/core/url/http-url.ts';

/**
 * Extracts the main fields of Crawlsight's HTML record with cheerio. Decodes only UTF-8, and neither hashes nor samples
 * the text.
 */
export function extractRecordWithCheerio(bytes: Buffer, url: string) {
  const $ = load(bytes.toString());
  const baseUrl = normalizeUrl($('base[href]').attr('href') ?? '', url) ?? url;
  const getAttributes = (selector: string) =>
    $(selector)
      .toArray()
      .map(({ attribs }) => attribs);
  return {
    lang: $('html').attr('lang'),
    title: $('title').first().text(),
    h1: $('h1').first().text(),
    metaTags: getAttributes('meta'),
    relations: getAttributes('link[rel]'),
    scriptCount: getAttributes('script'),
    links: getAttributes('a[href], area[href]').map(({ href, rel }) => ({ url: normalizeUrl(href, baseUrl), rel })),
    forms: $('form')
      .toArray()
      .map((form) => $(form).serializeArray()),
    text: $('body').text().replace(/\s+/g, ' '),
  };
}

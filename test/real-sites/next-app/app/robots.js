import { getOrigin } from './shop-data.js';

export default async function createRobots() {
  return { rules: { userAgent: '*', disallow: '/admin/' }, sitemap: `${await getOrigin()}/sitemap.xml` };
}

import { getOrigin, PRODUCT_IDS } from './shop-data.js';

export default async function createSitemap() {
  const origin = await getOrigin();
  return ['/', '/catalogue', ...PRODUCT_IDS.map((id) => `/products/${id}`)].map((path) => ({ url: origin + path }));
}

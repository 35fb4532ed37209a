import { PRODUCT_IDS } from '../../shop-data.js';

// Product 0 does not exist, and the sitemap does not list it.
export const GET = () => Response.json(['0', ...PRODUCT_IDS]);

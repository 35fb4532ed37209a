import { headers } from 'next/headers';
import { setTimeout as sleep } from 'node:timers/promises';

export const PRODUCT_IDS = ['1', '2', '3'];

/** Returns the request's origin. The port is not known at build time. */
export const getOrigin = async () => `http://${(await headers()).get('host')}`;

/** Returns the product with `id`, or null. The delay makes Next.js send the shell first and stream the result. */
export async function findProduct(id) {
  await sleep(100);
  return PRODUCT_IDS.includes(id) ? { name: `Chair ${id}` } : null;
}

import { resolve } from 'node:path';

export default {
  // By default, Next.js asks the npm registry for security updates.
  experimental: { agentUpgrade: false },
  // The app is built in `.cache/<name>`, two levels below the directory that contains `node_modules`.
  turbopack: { root: resolve(import.meta.dirname, '../..') },
};

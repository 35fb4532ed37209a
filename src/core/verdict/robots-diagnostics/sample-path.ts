import type { PathPattern } from '../../parsers/robots/path-pattern.ts';

/** Returns a short path that matches the pattern. */
export const createSamplePath = ({ prefix, parts }: PathPattern): string => [prefix || '/', ...parts].join('x');

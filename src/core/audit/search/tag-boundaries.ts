import type { TextBlock } from '../../parsers/html/html-record.ts';

/** Returns the text of `block` with `separator` at each tag boundary. */
export const separateAtTagBoundaries = ({ text, tagBoundaries = [] }: TextBlock, separator = ' '): string =>
  [0, ...tagBoundaries].map((start, index) => text.slice(start, tagBoundaries[index])).join(separator);

/** Returns the parts of each word of `block` that has a tag boundary, such as "Tea Coffee" for "TeaCoffee". */
export const getSeparatedWords = (block: TextBlock): string =>
  separateAtTagBoundaries(block, '\n')
    .split(' ')
    .filter((word) => word.includes('\n'))
    .join(' ');

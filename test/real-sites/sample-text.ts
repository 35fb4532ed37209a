import { hash } from 'node:crypto';

const splitWords = (text: string) => text.split(' ');

/** The subjects of the sample posts and articles. */
export const PLANT_NAMES = splitWords(
  'Apple Apricot Artichoke Asparagus Basil Bean Beetroot Blackberry Blueberry Broccoli Cabbage Carrot Cauliflower ' +
    'Celery Chard Cherry Chicory Chive Coriander Courgette Cranberry Cucumber Currant Dill Fennel Fig Garlic ' +
    'Gooseberry Grape Hazel Kale Kohlrabi Lavender Leek Lemon Lettuce Marjoram Melon Mint Mulberry Onion Oregano ' +
    'Parsley Parsnip Pea Peach Pear Pepper Plum Potato Pumpkin Quince Radish Raspberry Rhubarb Rosemary Sage ' +
    'Spinach Tomato Turnip',
);

/** A sentence takes one word from each list. */
const SENTENCE_PARTS = [
  'Young Mature Potted Grafted Hardy Tender Dormant Crowded Sheltered Early Late Dwarf',
  'seedlings roots shoots cuttings leaves stems buds flowers crowns runners tubers vines',
  'need prefer tolerate avoid survive resent enjoy outgrow withstand require escape receive',
  'damp sandy acidic shaded warm chalky drained fertile heavy mulched exposed shallow',
  'soil beds borders compost trenches terraces slopes frames trays ground plots ridges',
  'before after during until throughout around',
  'January February March April May June July August September October November December',
].map(splitWords);

/** Returns `sentenceCount` sentences that depend only on `seed`. Texts of different seeds are not near-duplicates. */
export function createParagraph(seed: string, sentenceCount = 8): string {
  return Array.from({ length: sentenceCount }, (_, sentenceIndex) => {
    const bytes = hash('sha256', `${seed} ${sentenceIndex}`, 'buffer');
    return `${SENTENCE_PARTS.map((words, partIndex) => words[bytes[partIndex] % words.length]).join(' ')}.`;
  }).join(' ');
}

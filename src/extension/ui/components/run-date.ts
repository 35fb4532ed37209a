import type { Run } from '../../../core/model/run.ts';

const DATE_FORMAT = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'medium' });

/** Formats the start time of a run with seconds, because two crawls of a small site may start in the same minute. */
export const formatRunDate = ({ startedAt }: Run): string => DATE_FORMAT.format(startedAt);

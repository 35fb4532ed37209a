export const PASSWORD_VARIABLE = 'CRAWLSIGHT_PASSWORD';

export const BASIC_AUTH_HINT = `Give --user NAME, and put the password in ${PASSWORD_VARIABLE} or type it when asked.`;

const USER_INFO_PATTERN = /(?<=^|[\s"“])([a-z]+:\/\/)?(?![a-z]+:\/\/)[^\s"“:/]*:\S*@/gi;

/** Redacts `user:password@` in a `message` that quotes user input, which may not be a valid URL. */
export const redactUserInfoInMessage = (message: string): string => message.replace(USER_INFO_PATTERN, '$1…@');

export const isUserAgentToken = (text: string): boolean => /^[\w-]{1,100}$/.test(text);

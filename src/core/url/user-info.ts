const USER_INFO_PATTERN = new RegExp(
  [
    // Matches a user name, with or without a password, after a scheme.
    String.raw`(?<=://)[^\s/?#:,;]*(?::[^\s/?#]*)?@`,
    // Matches a colon that is not followed by a port: the password contains a delimiter, or the `@` has not been typed
    // yet.
    String.raw`(?<=://)[^\s/?#:,;[]*:(?!\d*(?:[\s/?#,;"']|$))(?:\S*?@|\S*)`,
    // Matches `user:password@` in a URL without a scheme.
    String.raw`(?<!\S)[^\s/:]+:[^\s/]*@`,
  ].join('|'),
  'g',
);

/** Removes `user:password@` from every URL in the user-typed `text`, so that credentials are not stored. */
export const removeUserInfo = (text: string): string => text.replaceAll(USER_INFO_PATTERN, '');

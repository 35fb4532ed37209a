declare module 'http-link-header' {
  export interface Reference {
    uri: string;
    rel?: string;
    anchor?: string | string[];
    hreflang?: string | string[];
  }
  export default class LinkHeader {
    static parse(value: string): LinkHeader;
    refs: Reference[];
  }
}

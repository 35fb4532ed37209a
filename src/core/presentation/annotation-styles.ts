import type { AnnotationKind } from '../audit/page-annotations.ts';

export interface AnnotationStyle {
  name: string;
  /** CSS properties, none of which affects layout. */
  style: Record<string, string>;
}

/**
 * Creates an annotation style. `textDecoration` is a fallback for `outline`, which a page can override with
 * `!important`.
 */
const createAnnotationStyle = (
  name: string,
  colour: string,
  outline: string,
  textDecoration?: string,
): AnnotationStyle => ({
  name,
  style: {
    outline: `${outline} ${colour}`,
    outlineOffset: '-1px',
    boxShadow: `inset 0 0 0 9999px ${colour}22`,
    ...(textDecoration && { textDecoration: `${textDecoration} ${colour}` }),
  },
});

// Mid-tone colours are visible on light and dark pages. Each link kind, and each form kind, has a distinct line style.
const [GREEN, AMBER, RED, GREY, BLUE] = ['#1f9d4d', '#c77700', '#e5392e', '#858585', '#5b7fe0'];

export const ANNOTATION_STYLES: Record<AnnotationKind, AnnotationStyle> = {
  followed: createAnnotationStyle('Followed', GREEN, '2px solid', 'underline solid'),
  nofollow: createAnnotationStyle('Nofollow', AMBER, '2px dashed', 'underline dashed'),
  disallowed: createAnnotationStyle('Disallowed', RED, '4px double', 'line-through solid'),
  skipped: createAnnotationStyle('Not followed', GREY, '1px solid', 'line-through wavy'),
  unknown: createAnnotationStyle('Unknown', BLUE, '2px dotted', 'underline dotted'),
  eligible: createAnnotationStyle('Form: eligible', GREEN, '2px solid'),
  ineligible: createAnnotationStyle('Form: not eligible', GREY, '2px dashed'),
};

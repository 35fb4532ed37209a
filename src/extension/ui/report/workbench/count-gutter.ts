import { type Extension, RangeSet, StateEffect, StateField } from '@codemirror/state';
import { gutter, GutterMarker } from '@codemirror/view';
import { formatCount } from '../../../../core/text/text-format.ts';

class CountMarker extends GutterMarker {
  readonly count: number;

  constructor(count: number) {
    super();
    this.count = count;
  }

  override eq(other: CountMarker): boolean {
    return other.count === this.count;
  }

  override toDOM(): Node {
    return Object.assign(document.createElement('span'), {
      className: this.count === 0 ? 'muted' : '',
      textContent: this.count.toLocaleString('en'),
      title: `This rule decides ${formatCount(this.count, 'URL')}`,
    });
  }
}

/** Sets the number of URLs for which each rule is the deciding rule, keyed by line number. */
export const setRuleCountsEffect = StateEffect.define<ReadonlyMap<number, number>>();

const countMarkersField = StateField.define<RangeSet<CountMarker>>({
  create: () => RangeSet.empty,
  update(markers, { effects, changes, newDoc }) {
    const countsEffect = effects.find((effect) => effect.is(setRuleCountsEffect));
    if (!countsEffect) return markers.map(changes);
    const validLineCounts = [...countsEffect.value].filter(([line]) => line <= newDoc.lines);
    return RangeSet.of(
      validLineCounts.map(([line, count]) => new CountMarker(count).range(newDoc.line(line).from)),
      true,
    );
  },
});

export const countGutter: Extension = [
  countMarkersField,
  gutter({ class: 'counts', markers: ({ state }) => state.field(countMarkersField) }),
];

import { batch, computed, type Signal, signal } from '@preact/signals';
import type { DeadEndKind } from '../../../../core/audit/dead-ends.ts';
import { type SiteTreeNode, type TreeGrouping, UNREACHED_NODE_KEY } from '../../../../core/presentation/site-tree.ts';
import { viewStateStore } from '../navigation/view-state.ts';

/** Returns a signal whose value is retained in the view state under `key`. */
function createRetainedSignal<Value>(key: string, initialValue: Value): Signal<Value> {
  const retainedSignal = signal((viewStateStore.getValue(key) as Value | undefined) ?? initialValue);
  retainedSignal.subscribe((value) => viewStateStore.setValue(key, value));
  return retainedSignal;
}

/**
 * The expansion and cursor state of one tree. It is keyed by branch key, so it persists across audits.
 */
export class TreeState {
  readonly #expansionOverrides: Signal<(readonly [branchKey: string, isExpanded: boolean])[]>;
  /** If true, all branches without an override are expanded. If false, only top-level branches are. */
  readonly #isAllExpanded: Signal<boolean>;
  /** The active row. Assigning a new object scrolls the row into view, even if `key` is unchanged. */
  readonly cursor: Signal<{ key: string } | null>;

  constructor(treeKey: string, isAllExpanded: boolean) {
    this.#expansionOverrides = createRetainedSignal(`map ${treeKey} overrides`, []);
    this.#isAllExpanded = createRetainedSignal(`map ${treeKey} all-expanded`, isAllExpanded);
    this.cursor = createRetainedSignal(`map ${treeKey} cursor`, null);
  }

  readonly isExpanded = computed(() => {
    const [overrides, isAllExpanded] = [new Map(this.#expansionOverrides.value), this.#isAllExpanded.value];
    return ({ key, parent, page }: SiteTreeNode): boolean =>
      overrides.get(key) ?? (isAllExpanded || (key !== UNREACHED_NODE_KEY && (parent === null || page?.depth === 0)));
  });

  setBranchExpanded(branches: SiteTreeNode[], isExpanded: boolean): void {
    this.#expansionOverrides.value = [
      ...new Map([...this.#expansionOverrides.value, ...branches.map(({ key }) => [key, isExpanded] as const)]),
    ];
  }

  setAllBranchesExpanded(isExpanded: boolean): void {
    batch(() => {
      this.#expansionOverrides.value = [];
      this.#isAllExpanded.value = isExpanded;
    });
  }

  expandBranchAncestors(branch: SiteTreeNode): void {
    const path: SiteTreeNode[] = [];
    for (let ancestor: SiteTreeNode | null = branch; ancestor; ancestor = ancestor.parent) path.push(ancestor);
    batch(() => {
      this.setBranchExpanded(path, true);
      this.cursor.value = { key: branch.key };
    });
  }
}

const treeStates = new Map<string, TreeState>();

export const getTreeState = (layout: TreeGrouping, selectedStop: DeadEndKind | null): TreeState =>
  treeStates.getOrInsertComputed(
    `${layout} ${selectedStop}`,
    (treeKey) => new TreeState(treeKey, selectedStop !== null),
  );

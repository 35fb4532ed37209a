import type { DirectiveSignal } from '../../verdict/directives.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const directiveConflictRule: FindingRule = {
  id: 'directive-conflict',
  severity: 'warning',
  title: 'Conflicting robots directives',
  why: 'Google takes the stricter, Yandex the more permissive.',
  fix: 'Remove the one that you do not mean.',
  source: DOCUMENTATION_URLS.directives,
  findInstances: (audit) =>
    collectPageInstances(audit, ({ evidence }) => {
      const signals = evidence.signals.filter(({ uncertainty, isIgnored }) => uncertainty === null && !isIgnored);
      const isBotSpecific = ({ source }: DirectiveSignal): boolean =>
        audit.bot.directives.names.some((name) => source.toLowerCase().includes(name));
      return ['index', 'follow'].flatMap((action) => {
        const denySignal = signals.find(({ name }) => name === `no${action}` || name === 'none');
        // A bot-specific restriction that overrides a general permission is not a conflict.
        const allowSignal =
          denySignal &&
          signals.find(
            (signal) =>
              (signal.name === action || signal.name === 'all') &&
              (isBotSpecific(signal) || !isBotSpecific(denySignal)),
          );
        return allowSignal ? [...new Set([allowSignal.source, denySignal.source])].join(' against ') : [];
      });
    }),
};

import type { ProbeStep } from '../../model/probe-steps.ts';
import { FormProbePlanner } from './form-probe-planner.ts';

/**
 * Rebuilds each form's probe from `steps`, and returns the probes by form key. The value is null for an unusable form.
 */
export function replayProbes(steps: readonly ProbeStep[]): Map<string, FormProbePlanner | null> {
  const probes = new Map<string, FormProbePlanner | null>();
  for (const step of steps) {
    if (step.kind === 'opening') probes.set(step.key, step.form && new FormProbePlanner(step, step.form));
    else if (step.kind === 'submission') probes.get(step.key)?.recordSubmission(step);
  }
  return probes;
}

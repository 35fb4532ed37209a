import type { ComponentChildren, JSX } from 'preact';
import type { ResourceCategory, UnloadedResource } from '../../../../core/audit/unloaded-resources.ts';
import type { ResourceRecord, ResourceType } from '../../../../core/model/rendering-record.ts';
import type { StatusLevel } from '../../../../core/presentation/labels.ts';
import { describeResourceOutcome } from '../../../../core/presentation/rendering-messages.ts';
import { SourceQuotes } from '../../components/source-quotes.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';

const TYPE_LABELS: Record<ResourceType, string> = { script: 'Script', stylesheet: 'Stylesheet', fetch: 'Data request' };

const STATUS_LEVELS: Partial<Record<ResourceCategory, StatusLevel>> = {
  blocked: 'warning',
  broken: 'error',
  unobserved: 'unknown',
};

interface Props {
  resource: ResourceRecord | UnloadedResource;
  baseUrl: string;
  children?: ComponentChildren;
}

/** Renders the URL as text, because a click on an API endpoint would request it with the user's cookies. */
export function ResourceRow({ resource, baseUrl, children }: Props): JSX.Element {
  const isUnloaded = 'category' in resource;
  const statusLevel = isUnloaded && STATUS_LEVELS[resource.category];
  const label = `${TYPE_LABELS[resource.type]} ${describeResourceOutcome(resource)}`;
  return (
    <li>
      <span class="url">{formatDisplayUrl(resource.url, baseUrl)}</span>
      {statusLevel ? <StatusLabel statusLevel={statusLevel}>{label}</StatusLabel> : <span class="muted">{label}</span>}
      {isUnloaded && resource.robotsLine && (
        <p>
          <SourceQuotes quotes={[resource.robotsLine]} />
        </p>
      )}
      {children}
    </li>
  );
}

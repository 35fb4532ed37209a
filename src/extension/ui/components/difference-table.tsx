import type { JSX } from 'preact';
import type { RenderingTable } from '../../../core/compare/rendering/rendering-tables.ts';
import { formatCount } from '../../../core/text/text-format.ts';
import { Disclosure } from './disclosure.tsx';
import { PaginatedList } from './paginated-list.tsx';
import { UrlLink } from './url-link.tsx';
import './difference-table.css';

export function DifferenceTable({ table, baseUrl }: { table: RenderingTable; baseUrl: string }): JSX.Element {
  const { cause, caption, columns, rows, linkLists, impact } = table;
  return (
    <div class="difference-table" data-cause={cause}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            <th scope="col">Signal</th>
            <th scope="col">{columns.before}</th>
            <th scope="col">{columns.after}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ signal, before, after }) => (
            <tr key={signal}>
              <th scope="row">{signal}</th>
              <td>{before}</td>
              <td>{after}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {linkLists.map(({ title, urls }) => (
        <Disclosure key={title} title={title} summary={formatCount(urls.length, 'link')}>
          <PaginatedList items={urls}>
            {(url) => (
              <li key={url}>
                <UrlLink url={url} baseUrl={baseUrl} />
              </li>
            )}
          </PaginatedList>
        </Disclosure>
      ))}
      <p>{impact}</p>
    </div>
  );
}

import { Link, useLoaderData } from 'react-router';
import { fetchJson } from '../fetch-json.js';

export const loader = ({ params }) => fetchJson(`products/${params.id}`);

export function Component() {
  const { name, description, canonicalId, categoryId, relatedIds } = useLoaderData();
  return (
    <>
      <title>{name}</title>
      <link rel="canonical" href={`${location.origin}/products/${canonicalId}`} />
      <h1>{name}</h1>
      <p>{description}</p>
      <ul>
        <li>
          <Link to={`/categories/${categoryId}`}>Series {categoryId}</Link>
        </li>
        {relatedIds.map((id, index) => (
          <li key={index}>
            <Link to={`/products/${id}`}>Lamp {id}</Link>
          </li>
        ))}
      </ul>
    </>
  );
}

import { Link, useLoaderData, useParams } from 'react-router';
import { fetchJson } from '../fetch-json.js';

export const loader = ({ params }) => fetchJson(`categories/${params.id}`);

export function Component() {
  const categoryId = useParams().id;
  return (
    <>
      <title>{`Series ${categoryId}`}</title>
      <link rel="canonical" href={`${location.origin}/categories/${categoryId}`} />
      <h1>Series {categoryId}</h1>
      <ul>
        {useLoaderData().map(({ id, name, description }) => (
          <li key={id}>
            <Link to={`/products/${id}`}>{name}</Link>: {description}
          </li>
        ))}
      </ul>
    </>
  );
}

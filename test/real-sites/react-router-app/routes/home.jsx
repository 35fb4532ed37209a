import { Link, useLoaderData } from 'react-router';
import { fetchJson } from '../fetch-json.js';

export const loader = () => fetchJson('categories');

export function Component() {
  return (
    <>
      <title>Lamp shop</title>
      <link rel="canonical" href={`${location.origin}/`} />
      <h1>Lamp shop</h1>
      <p>We make desk lamps, floor lamps and reading lamps, and repair each of them for ten years.</p>
      <ul>
        {useLoaderData().map((id) => (
          <li key={id}>
            <Link to={`/categories/${id}`}>Series {id}</Link>
          </li>
        ))}
        <li>
          <Link to="/products/0">A discontinued lamp</Link>
        </li>
        <li>
          <Link to="/press">Press</Link>
        </li>
      </ul>
    </>
  );
}

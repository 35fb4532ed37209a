'use client';
import Link from 'next/link';
import { useEffect, useState } from 'react';

export function ProductLinks() {
  const [productIds, setProductIds] = useState([]);
  useEffect(() => {
    void fetch('/api/products')
      .then((response) => response.json())
      .then(setProductIds);
  }, []);
  return (
    <ul>
      {productIds.map((id) => (
        <li key={id}>
          <Link href={`/products/${id}`}>Chair {id}</Link>
        </li>
      ))}
    </ul>
  );
}

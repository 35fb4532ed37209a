'use client';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';

export default function OldCataloguePage() {
  const router = useRouter();
  useEffect(() => router.replace('/catalogue'), [router]);
  return <p>The catalogue has moved.</p>;
}

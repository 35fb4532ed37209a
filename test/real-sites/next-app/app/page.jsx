import Link from 'next/link';

export const metadata = { alternates: { canonical: '/' } };

export default function HomePage() {
  return (
    <>
      <h1>Chair shop</h1>
      <p>We make chairs from oak and ash, and deliver them assembled within two weeks of an order.</p>
      <Link href="/account">Your account</Link> <Link href="/old-catalogue">Last year’s catalogue</Link>
    </>
  );
}

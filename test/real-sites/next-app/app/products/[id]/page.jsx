import Link from 'next/link';
import { notFound } from 'next/navigation';
import { findProduct } from '../../shop-data.js';

export async function generateMetadata({ params, searchParams }) {
  const { id } = await params;
  const product = await findProduct(id);
  if (!product) notFound();
  const languages = { en: `/products/${id}`, de: `/products/${id}?lang=de` };
  const isGerman = (await searchParams).lang === 'de';
  return { title: product.name, alternates: { canonical: isGerman ? languages.de : languages.en, languages } };
}

export default async function ProductPage({ params, searchParams }) {
  const { id } = await params;
  const product = await findProduct(id);
  if (!product) notFound();
  const isGerman = (await searchParams).lang === 'de';
  return (
    <>
      <h1>{product.name}</h1>
      <p>
        {isGerman
          ? `Stuhl ${id} ist aus geölter Eiche und trägt 120 kg.`
          : `Chair ${id} is made of oiled oak and carries 120 kg.`}
      </p>
      <Link href={`/products/${id}?lang=de`}>Deutsch</Link>
    </>
  );
}

import { ProductLinks } from './product-links.jsx';

export const metadata = { title: 'Catalogue', alternates: { canonical: '/catalogue' } };

export default function CataloguePage() {
  return (
    <>
      <h1>Catalogue</h1>
      <p>These are all the chairs that the workshop makes this year.</p>
      <ProductLinks />
    </>
  );
}

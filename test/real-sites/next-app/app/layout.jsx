import Link from 'next/link';
import { getOrigin } from './shop-data.js';

export async function generateMetadata() {
  return { metadataBase: new URL(await getOrigin()), title: 'Chair shop' };
}

export default function RootLayout({ children }) {
  return (
    <html lang="en">
      <body>
        <nav>
          <Link href="/">Chairs</Link> <Link href="/catalogue">Catalogue</Link>
        </nav>
        <main>{children}</main>
      </body>
    </html>
  );
}

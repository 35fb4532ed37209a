export const metadata = { title: 'Your account', robots: { index: false } };

export default function AccountPage() {
  return <h1>Your account</h1>;
}

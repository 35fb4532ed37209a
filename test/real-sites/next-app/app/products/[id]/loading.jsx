export default function ProductLoading() {
  return <p>Loading…</p>;
}

export function Component() {
  return (
    <>
      <title>Your account</title>
      <meta name="robots" content="noindex, follow" />
      <h1>Your account</h1>
      <p>Your orders and repairs are listed here after your first purchase.</p>
    </>
  );
}

import { createRoot } from 'react-dom/client';
import { createBrowserRouter, Link, Navigate, Outlet } from 'react-router';
import { RouterProvider } from 'react-router/dom';

function Layout() {
  return (
    <>
      <nav>
        <Link to="/">Lamps</Link>
        <Link to="/sale">Sale</Link>
        <Link to="/account">Account</Link>
      </nav>
      <main>
        <Outlet />
      </main>
    </>
  );
}

function NotFound() {
  return (
    <>
      <title>Page not found</title>
      <meta name="robots" content="noindex" />
      <h1>Page not found</h1>
    </>
  );
}

const router = createBrowserRouter([
  {
    Component: Layout,
    HydrateFallback: () => <p>Loading…</p>,
    children: [
      { index: true, lazy: () => import('./routes/home.jsx') },
      { path: 'categories/:id', lazy: () => import('./routes/category.jsx'), ErrorBoundary: NotFound },
      { path: 'products/:id', lazy: () => import('./routes/product.jsx'), ErrorBoundary: NotFound },
      { path: 'account', lazy: () => import('./routes/account.jsx') },
      { path: 'sale', element: <Navigate to="/categories/1" replace /> },
      { path: '*', Component: NotFound },
    ],
  },
]);

createRoot(document.querySelector('#root')).render(<RouterProvider router={router} />);

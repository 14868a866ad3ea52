import { lazy, Suspense } from 'react';
import { createBrowserRouter, Navigate, Outlet } from 'react-router-dom';
import { RequirePermission, RequireSession } from './features/auth/guards';
import { CrashPage, NotFoundPage } from './features/shell/error-pages';
import { pages } from './features/shell/pages';
import { Loading } from './ui/states';

const SignInPage = lazy(() => import('./features/auth/sign-in-page'));
const SetupPage = lazy(() => import('./features/auth/setup-page'));
const Shell = lazy(() => import('./features/shell/shell'));

const loadingPage = <Loading text="Loading page..." />;

const signedInPages = pages.map(({ path, label, permission, Page }) => ({
  path,
  errorElement: <CrashPage />,
  element: (
    <RequirePermission permission={permission}>
      <title>{`${label} · GuardianX`}</title>
      <Suspense key={path} fallback={loadingPage}>
        <Page />
      </Suspense>
    </RequirePermission>
  ),
}));

export const router = createBrowserRouter([
  {
    errorElement: <CrashPage />,
    element: (
      <Suspense fallback={loadingPage}>
        <Outlet />
      </Suspense>
    ),
    children: [
      { path: '/', element: <Navigate to="/dashboard" replace /> },
      { path: '/login', element: <Navigate to="/auth" replace /> },
      { path: '/dashboard/mitre-attack', element: <Navigate to="/mitre-attack" replace /> },
      { path: '/auth', element: <SignInPage /> },
      { path: '/setup', element: <SetupPage /> },
      { element: <RequireSession />, children: [{ element: <Shell />, children: signedInPages }] },
      { path: '*', element: <NotFoundPage /> },
    ],
  },
]);

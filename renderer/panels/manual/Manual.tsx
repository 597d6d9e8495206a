import { lazy, type ReactNode, Suspense } from 'react';

const ManualView = lazy(async () => ({ default: (await import('./ManualView')).ManualView }));

/** Its pages are loaded when it is first shown. */
export const Manual = (): ReactNode => (
  <Suspense>
    <ManualView />
  </Suspense>
);

import './zod-config';
import './ui/theme.css';

import { FocusStyleManager } from '@blueprintjs/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router-dom';
import { followUser } from './api/own-user';
import { queryClient } from './api/queries';
import { keepSession } from './api/session';
import { forgetMicrosoftAtSignOut } from './features/microsoft-365/local-config';
import {
  isMicrosoftAnswer,
  passOnMicrosoftAnswer,
} from './features/microsoft-365/sign-in/redirect';
import { router } from './router';
import { keepFocusOnBusyButtons } from './ui/busy-focus';
import { followTheme } from './ui/theme';

function start(): void {
  followTheme();
  keepSession();
  followUser();
  forgetMicrosoftAtSignOut();
  keepFocusOnBusyButtons();
  FocusStyleManager.onlyShowFocusOnTabs();

  createRoot(document.getElementById('root') as HTMLElement).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </StrictMode>,
  );
}

if (isMicrosoftAnswer()) passOnMicrosoftAnswer().catch(start);
else start();

const cancelled = 'Authentication was cancelled. Please try again.';

const blocked =
  'The login popup was blocked by your browser. Please enable popups for this site and try again.';
const offline = 'Network error during authentication. Please check your connection and try again.';

const byErrorCode: Partial<Record<string, string>> = {
  popup_window_error: blocked,
  empty_window_error: blocked,
  user_cancelled: cancelled,
  interaction_in_progress_cancelled: cancelled,
  access_denied: cancelled,
  // It is all that MSAL learns of a popup that was closed.
  timed_out: cancelled,
  no_network_connectivity: offline,
  post_request_failed: offline,
  get_request_failed: offline,
  endpoints_resolution_error: offline,
};

export interface SignInFailure {
  message: string;
  /** The app registration has to be changed. */
  isRegistration: boolean;
}

/** Words what MSAL has thrown. */
export function describeFailure(error: unknown, origin: string): SignInFailure {
  const { errorCode = '', message = '' } = error as { errorCode?: string; message?: string };
  // No redirect URI is registered, or only others.
  if (/AADSTS(500113|50011)\b/.test(message)) {
    const advice = `Please register ${origin} as a redirect URI in your Azure AD app registration.`;
    return { message: advice, isRegistration: true };
  }
  if (/AADST?S9002326\b/.test(message)) {
    const advice =
      'Your Azure AD app must be configured as a Single-Page Application (SPA). Please update the platform type in your app registration.';
    return { message: advice, isRegistration: true };
  }
  const otherwise = 'Authentication failed. Please check your Azure AD configuration.';
  return { message: byErrorCode[errorCode] ?? otherwise, isRegistration: false };
}

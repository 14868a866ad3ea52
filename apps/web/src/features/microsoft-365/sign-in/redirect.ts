/** The redirect URI is the site's origin, so Microsoft's popup ends on the app's own first page. */
export const isMicrosoftAnswer = (): boolean =>
  location.pathname === '/' && new URLSearchParams(location.hash.slice(1)).has('state');

/** Hands it to the window that asked, over a channel that no opener policy cuts, and closes the popup. */
export async function passOnMicrosoftAnswer(): Promise<void> {
  const { broadcastResponseToMainFrame } = await import('@azure/msal-browser/redirect-bridge');
  await broadcastResponseToMainFrame();
}

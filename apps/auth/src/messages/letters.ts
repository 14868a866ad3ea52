export interface Letter {
  subject: string;
  text: string;
  link?: string;
}

const ignore = 'If that was not you, do nothing.';

/** Plain text with no word of a user's in it, so that nobody can phish in our name. */
export const letters = {
  confirm: (link: string): Letter => ({
    subject: 'Confirm your GuardianX account',
    text: `Someone signed up to GuardianX with this address. To confirm it, open this link within 24 hours:\n\n${link}\n\n${ignore}`,
    link,
  }),
  signedUpAgain: (): Letter => ({
    subject: 'You already have a GuardianX account',
    text: `Someone signed up to GuardianX with this address, which has an account or an invitation already. Nothing was changed. If you have lost your password, choose "Forgot password?" on the sign-in page.\n\n${ignore}`,
  }),
  invitation: (link: string): Letter => ({
    subject: 'You are invited to GuardianX',
    text: `An administrator has invited you to GuardianX. To choose a password, open this link within 7 days:\n\n${link}`,
    link,
  }),
  reset: (link: string): Letter => ({
    subject: 'Reset your GuardianX password',
    text: `Someone asked to reset your GuardianX password. To choose a new one, open this link within 30 minutes:\n\n${link}\n\n${ignore}`,
    link,
  }),
  notice: (sentence: string, address: string): Letter => ({
    subject: 'Your GuardianX account has changed',
    text: `${sentence}\n\nThe request came from ${address}. If you did not expect this, tell your administrator now.`,
  }),
};

import { Link } from 'react-router-dom';
import { AuthLayout } from './auth-layout';

const policies = {
  terms: {
    heading: 'Terms of Service',
    paragraphs: [
      'This installation of GuardianX is run by the organisation that hosts it, and its rules for the use of its systems apply here.',
      'Your account is for you alone. Use what you see here only for the work that you were given access for.',
      'An administrator decides what your account may do, and can end its sessions or delete it.',
    ],
  },
  privacy: {
    heading: 'Privacy Policy',
    paragraphs: [
      'This installation stores your name, your email address and a hash of your password, and any avatar, second factor or sign-in provider that you add.',
      'Your sign-ins, changes and exports are written to an audit log, with your IP address and the name of your browser. Its cookies serve only to sign you in.',
      'The organisation that runs it holds this data, and may pass your address or phone number to its mail and text services. Ask an administrator to see or delete your account.',
    ],
  },
};

export default function PolicyPage({ policy }: { policy: keyof typeof policies }) {
  const { heading, paragraphs } = policies[policy];
  return (
    <AuthLayout heading={heading}>
      {paragraphs.map((text) => (
        <p key={text}>{text}</p>
      ))}
      <Link to="/auth?tab=signup">Go to sign-up</Link>
    </AuthLayout>
  );
}

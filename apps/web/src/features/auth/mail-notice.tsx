import { Notice } from '../../ui/states';
import { useSignInOptions } from './providers';

/** Says that a link is on its way, and where it goes if no mail server is set up. */
export function MailNotice({ title, children }: { title: string; children: string }) {
  const hasMail = useSignInOptions().data?.mail ?? true;
  return (
    <Notice tone={hasMail ? 'success' : 'warning'} title={title}>
      {hasMail
        ? children
        : "This installation sends no mail, so links go to its operator's console. Ask an administrator."}
    </Notice>
  );
}

import type { User } from '@guardianx/contracts';
import { useState } from 'react';
import './avatar.css';
import { initials } from './initials';

/** Decorative: whatever holds it says whose it is. */
export function Avatar({ user, size = 30 }: { user: User; size?: number }) {
  const url = user.user_metadata.avatar_url;
  const [brokenUrl, setBrokenUrl] = useState<string>();
  return (
    <span
      className="avatar"
      style={{ width: size, height: size, fontSize: size * 0.4 }}
      aria-hidden
    >
      {url && url !== brokenUrl ? (
        <img src={url} alt="" onError={() => setBrokenUrl(url)} />
      ) : (
        initials(user)
      )}
    </span>
  );
}

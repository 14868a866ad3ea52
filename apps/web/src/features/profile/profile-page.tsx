import { Button } from '@blueprintjs/core';
import { UploadIcon } from '@blueprintjs/icons';
import { routes, type Profile, type User } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { z } from 'zod';
import { call } from '../../api/call';
import { hasStatus } from '../../api/http';
import { reloadUser } from '../../api/own-user';
import { queryClient, routeKey, useRoute, useSubmit } from '../../api/queries';
import { useUser } from '../../api/session';
import { Field, useForm } from '../../ui/form';
import { capitalise } from '../../ui/format';
import { Facts, PageHeader } from '../../ui/layout';
import { LinkButton } from '../../ui/link-button';
import { Section } from '../../ui/section';
import { ErrorPanel, Loading } from '../../ui/states';
import { toast } from '../../ui/toast';
import { Avatar } from './avatar';
import { squareImage } from './square-image';

async function saved(profile: Profile): Promise<void> {
  queryClient.setQueryData(routeKey(routes.getProfile), profile);
  await reloadUser();
  toast.success('Profile updated successfully');
}

const notSaved = (error: Error) => toast.error('Failed to update user profile', error);

export default function ProfilePage() {
  const user = useUser();
  // Not kept, since the form starts from it and must not start from old names.
  const { data, error, refetch } = useRoute(routes.getProfile, {}, { gcTime: 0 });
  const failure = hasStatus(error, 0)
    ? 'An unexpected error occurred while fetching user profile'
    : 'Failed to fetch user profile';

  return (
    <div className="stack narrow-page">
      <PageHeader title="Profile" subtitle="How you appear to others">
        <LinkButton to="/security-settings" intent="none" text="Security Settings" />
      </PageHeader>
      {error && <ErrorPanel title={failure} error={error} onRetry={refetch} />}
      {!data && !error && <Loading />}
      {data && user && (
        <>
          <AvatarSection user={user} />
          <Section title="Details">
            <NameForm profile={data} />
            <Facts
              entries={[
                ['Email', user.email],
                ['Role', capitalise(user.role)],
              ]}
            />
          </Section>
        </>
      )}
    </div>
  );
}

function AvatarSection({ user }: { user: User }) {
  const picker = useRef<HTMLInputElement>(null);
  const upload = useMutation({
    mutationFn: async (file: File) => call(routes.uploadAvatar, { bytes: await squareImage(file) }),
    onSuccess: saved,
    onError: (error) => toast.error('Failed to upload avatar', error),
  });
  const remove = useMutation({
    mutationFn: () => call(routes.removeAvatar),
    onSuccess: saved,
    onError: notSaved,
  });

  return (
    <Section title="Avatar">
      <div className="item">
        <Avatar user={user} size={72} />
        <div className="stack">
          <p className="muted">A PNG, JPEG, WebP or GIF image. It is cut to a square.</p>
          <div className="row">
            <Button
              icon={<UploadIcon />}
              text="Upload avatar"
              loading={upload.isPending}
              onClick={() => picker.current?.click()}
            />
            {user.user_metadata.avatar_url && (
              <Button
                variant="minimal"
                intent="danger"
                text="Remove avatar"
                loading={remove.isPending}
                onClick={() => remove.mutate()}
              />
            )}
          </div>
        </div>
      </div>
      <input
        ref={picker}
        hidden
        type="file"
        accept="image/png,image/jpeg,image/webp,image/gif"
        onChange={({ target }) => {
          if (target.files?.[0]) upload.mutate(target.files[0]);
          // Or the same file could not be chosen twice.
          target.value = '';
        }}
      />
    </Section>
  );
}

const { first_name, last_name } = routes.updateProfile.body.shape;
/** The route takes a missing name for no change, and an empty input is a missing one. */
const bothNames = z.object({ first_name: first_name.unwrap(), last_name: last_name.unwrap() });

function NameForm({ profile }: { profile: Profile }) {
  const rename = useSubmit(routes.updateProfile, { onSuccess: saved, onError: notSaved });
  const { form, field } = useForm(bothNames, rename.mutate);
  return (
    <form {...form} className="form-grid">
      <Field
        {...field('first_name')}
        label="First Name"
        autoComplete="given-name"
        defaultValue={profile.first_name}
      />
      <Field
        {...field('last_name')}
        label="Last Name"
        autoComplete="family-name"
        defaultValue={profile.last_name}
      />
      <div className="wide">
        <Button type="submit" intent="primary" text="Save Changes" loading={rename.isPending} />
      </div>
    </form>
  );
}

export const formatShare = (share: number): string =>
  share > 0 && share < 0.001 ? '< 0.1%' : `${(share * 100).toFixed(1)}%`;

export function ShareBar({ share }: { share: number }) {
  return (
    <span className="share-bar">
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

import { routes } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useRoute } from '../../api/queries';
import { matrixUrl, titleOf } from './techniques';

/** Techniques by name, as far as the catalogue has them. Each opens in the matrix. */
export function TechniqueLinks({ ids }: { ids: string[] }) {
  const { data } = useRoute(
    routes.getAttackCoverage,
    { query: { days: 1 } },
    { staleTime: 600_000 },
  );
  return ids.map((id) => {
    const technique = data?.techniques.find((one) => one.id === id);
    return (
      <div key={id}>
        <Link to={matrixUrl(id)}>{technique ? titleOf(technique) : id}</Link>
      </div>
    );
  });
}

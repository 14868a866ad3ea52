import { DatabaseModule, type ServiceDefinition } from '@guardianx/platform';
import { cloudModule } from './cloud/cloud.module';
import { GeoModule } from './geo/geo.module';
import { HuntModule } from './hunt/hunt.module';
import { IntakeModule } from './intake/intake.module';
import { NormaliseModule } from './normalise/normalise.module';
import { SavedSearchesModule } from './saved-searches/saved-searches.module';
import { SearchModule } from './search/search.module';
import { SightingsModule } from './sightings/sightings.module';
import { StoreModule } from './store/store.module';

export const service: ServiceDefinition = {
  name: 'ingestion',
  modules(context) {
    const { config, roles } = context;
    return [
      DatabaseModule.for(config, 'ingestion', { vital: !roles.includes('intake') }),
      ...(roles.includes('intake') ? [IntakeModule, cloudModule, GeoModule] : []),
      ...(roles.includes('normalise') ? [NormaliseModule, HuntModule] : []),
      ...(roles.includes('store') ? [StoreModule] : []),
      ...(roles.includes('search')
        ? [SearchModule.for(context), SavedSearchesModule, SightingsModule]
        : []),
    ];
  },
};

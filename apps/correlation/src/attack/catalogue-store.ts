import { Injectable } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { builtInCatalogue } from './built-in-catalogue';
import { techniquePattern, type Catalogue } from './catalogue';

interface CatalogueDocument {
  _id: 'enterprise';
  v: 1;
  loadedAt: Date;
  catalogue: Catalogue;
}

export interface HeldCatalogue {
  catalogue: Catalogue;
  /** Null for the built-in one. */
  loadedAt: string | null;
}

@Injectable()
export class CatalogueStore {
  private readonly documents: Collection<CatalogueDocument>;

  constructor(db: Db) {
    this.documents = db.collection('attack-catalogue');
  }

  async current(): Promise<HeldCatalogue> {
    const found = await this.documents.findOne({ _id: 'enterprise' });
    if (!found) return { catalogue: builtInCatalogue, loadedAt: null };
    return { catalogue: found.catalogue, loadedAt: found.loadedAt.toISOString() };
  }

  async save(catalogue: Catalogue): Promise<HeldCatalogue> {
    const loadedAt = new Date();
    await this.documents.replaceOne(
      { _id: 'enterprise' },
      { v: 1, loadedAt, catalogue },
      { upsert: true },
    );
    return { catalogue, loadedAt: loadedAt.toISOString() };
  }

  /** For the `technique` filter of a list. */
  async patternFor(technique: string | undefined): Promise<RegExp | undefined> {
    if (technique === undefined) return undefined;
    return techniquePattern((await this.current()).catalogue, technique);
  }
}

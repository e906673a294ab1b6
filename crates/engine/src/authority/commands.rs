//! SET, DELETE and DISPLAY AUTHREC, and DISPLAY ENTAUTH.

use super::actor::EVERYONE;
use crate::Engine;
use crate::memory::{AUTHORITY_BYTES, Tier};
use openmqi_abi::*;
use openmqi_admin::authority::{
    Authorities, AuthorityAction, AuthorityRecord, AuthorityRequest, CLASS_PROFILE, Entity, ObjectType, is_generic,
    profile_matches,
};
use openmqi_admin::{Attribute, Kind, Kinds, Listing, NamePattern, Response, Selection, Settings};
use openmqi_model::Name;

impl Engine {
    pub(crate) fn execute_authority(
        &mut self,
        action: AuthorityAction,
        settings: &Settings,
        selection: &Selection,
    ) -> Result<Response, Failure> {
        let request = AuthorityRequest::read(action, settings)?;
        let records = match (action, request.object_type) {
            (AuthorityAction::Set, Some(object_type)) => return self.set_authority(object_type, request),
            (AuthorityAction::Delete { ignore_missing }, Some(object_type)) => {
                return self.delete_authority(object_type, &request, ignore_missing);
            }
            (AuthorityAction::DisplayEntity, Some(object_type)) => vec![self.entity_authority(object_type, request)?],
            _ => self.matching_records(&request)?,
        };
        let wants_list = !matches!(selection, Selection::Only(chosen) if !chosen.contains(&Attribute::AUTHLIST));
        let shown = Selection::Only(wants_list.then_some(Attribute::AUTHLIST).into_iter().collect());
        let listing = |record: &AuthorityRecord| Listing::of(&record.to_attributes(action.kind()), &shown, None);
        Ok(Response::Objects(records.iter().map(listing).collect()))
    }

    fn set_authority(&mut self, object_type: ObjectType, request: AuthorityRequest) -> Result<Response, Failure> {
        let AuthorityRequest { profile, entities, removed, added, .. } = request;
        if profile == CLASS_PROFILE && !Authorities::CRT.contains(added) {
            return Err(Reason::CF_AUTH_VALUE_ERROR.because(format!("only CRT is held under {CLASS_PROFILE}")));
        }
        self.check_profiled_object(object_type, &profile)?;
        let new = entities.iter().filter(|it| self.authorities.get(object_type, &profile, it).is_none()).count();
        if new > 0 {
            self.memory.require(Tier::Definition, "the authority record", new * AUTHORITY_BYTES)?;
        }
        for entity in entities {
            let held = (self.authorities.get(object_type, &profile, &entity).unwrap_or_default() - removed) | added;
            self.save_authority(AuthorityRecord { object_type, profile: profile.clone(), entity, held });
        }
        Ok(Response::Done)
    }

    fn delete_authority(
        &mut self,
        object_type: ObjectType,
        AuthorityRequest { profile, entities, .. }: &AuthorityRequest,
        ignore_missing: bool,
    ) -> Result<Response, Failure> {
        let lacks_record = |entity: &&Entity| self.authorities.get(object_type, profile, entity).is_none();
        if let Some(entity) = entities.iter().find(lacks_record).filter(|_| !ignore_missing) {
            return Err(Reason::UNKNOWN_OBJECT_NAME.because(format!("'{}' has no record under {profile}", entity.name)));
        }
        entities.iter().for_each(|entity| self.remove_authority(object_type, profile, entity));
        Ok(Response::Done)
    }

    /// An exact profile needs its object, which catches a name in the wrong case.
    fn check_profiled_object(&self, object_type: ObjectType, profile: &str) -> Result<(), Failure> {
        let name = Name::new(profile);
        let exists = match object_type {
            _ if is_generic(profile) || profile == CLASS_PROFILE => true,
            ObjectType::QUEUE_MANAGER | ObjectType::REMOTE_QUEUE_MANAGER => true,
            ObjectType::QUEUE => self.queues.find(&name).is_some(),
            ObjectType::TOPIC => self.topics.named(&name).is_some(),
            _ => (Kinds::DEFINED.iter().filter(|&kind| ObjectType::of(kind) == Some(object_type)))
                .any(|kind: Kind| self.objects.get(kind, profile).is_some()),
        };
        if exists { Ok(()) } else { Err(self.unknown_object(name)) }
    }

    /// Groups that are given beside a principal are taken as its own, since the engine cannot ask the system.
    fn entity_authority(&self, object_type: ObjectType, request: AuthorityRequest) -> Result<AuthorityRecord, Failure> {
        let AuthorityRequest { profile, mut entities, options, .. } = request;
        self.check_profiled_object(object_type, &profile)?;
        let entity = entities.remove(0);
        if entities.iter().any(|other| entity.is_group || !other.is_group) {
            return Err(Reason::CF_PARM_CONFLICT.because("authority is shown for one principal or one group"));
        }
        let groups: Vec<_> = entities.into_iter().map(|group| group.name).collect();
        let actor = match entity.is_group {
            true => self.actor_for("", std::slice::from_ref(&entity.name), false),
            false => self.actor_for(&entity.name, &groups, false),
        };
        let is_cumulative = options.is_none_or(|options| options & (MQAUTHOPT_CUMULATIVE | MQAUTHOPT_ENTITY_SET) != 0);
        let held = match () {
            () if actor.is_administrator() => object_type.authorities(),
            () if is_cumulative && !entity.is_group => self.held(&actor, object_type, &profile),
            () => self.authorities.held_by(entity.is_group, &entity.name, object_type, &profile),
        };
        Ok(AuthorityRecord { object_type, profile, entity, held })
    }

    fn matching_records(&self, request: &AuthorityRequest) -> Result<Vec<AuthorityRecord>, Failure> {
        let has = |option: i32| request.options.is_some_and(|options| options & option != 0);
        let stem = has(MQAUTHOPT_NAME_AS_WILDCARD).then(|| NamePattern::new(&request.profile)).transpose()?;
        let is_under = |profile: &str| match &stem {
            _ if request.profile.is_empty() || request.profile == profile => true,
            Some(stem) => stem.matches(profile),
            None => {
                !has(MQAUTHOPT_NAME_EXPLICIT)
                    && !is_generic(&request.profile)
                    && profile_matches(profile, &request.profile)
            }
        };
        let is_member = |user: &Entity, group: &Entity| {
            let groups = self.users.get(&user.name);
            !user.is_group
                && group.is_group
                && (group.name == EVERYONE || groups.is_some_and(|all| all.contains(&group.name)))
        };
        let is_for = |holder: &Entity| {
            request.entities.is_empty()
                || request.entities.iter().any(|it| it == holder || has(MQAUTHOPT_ENTITY_SET) && is_member(it, holder))
        };
        let mut records = self.authorities.all();
        records.retain(|record| {
            request.object_type.is_none_or(|wanted| wanted == record.object_type)
                && is_under(&record.profile)
                && is_for(&record.entity)
                && !(has(MQAUTHOPT_EXCLUDE_TEMP) && self.is_on_passing_queue(record))
        });
        if records.is_empty() {
            return Err(Reason::UNKNOWN_OBJECT_NAME.because("no authority record matches"));
        }
        Ok(records)
    }
}

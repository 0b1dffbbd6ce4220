//! Bringing screens their files, and following those that are saved.

use super::Screens;
use super::resource::log_failure;
use crate::assets::files::{Content, asset_path};
use crate::assets::{AssetFiles, FileAsset, ScreenTableAsset};
use bevy_asset::io::AssetReaderError;
use bevy_asset::{AssetEvent, AssetLoadError, AssetServer, Assets, Handle, LoadState};
use bevy_ecs::prelude::*;
use kelapa_screens::Context;
use kelapa_screens::kelapa_source::Diagnostic;

pub(super) fn fetch(
    mut screens: ResMut<Screens>,
    server: Res<AssetServer>,
    tables: Res<Assets<ScreenTableAsset>>,
    other_files: Res<Assets<FileAsset>>,
    mut table_events: MessageReader<AssetEvent<ScreenTableAsset>>,
    mut file_events: MessageReader<AssetEvent<FileAsset>>,
) {
    let has_table_changed = table_events.read().count() > 0;
    let have_files_changed = file_events.read().count() > 0;
    let screens = &mut *screens;
    let Some(table) = tables.get(&screens.table) else {
        return;
    };
    let mut arrivals = Vec::new();
    if has_table_changed || !screens.is_loaded() {
        arrivals.extend(table.files.arrived.clone());
    }

    // The other files come from the table's own asset source.
    let source = screens.table.path().map(|path| path.source().clone_owned());
    let files = &mut screens.context.stage.files;
    while let Some(file) = files.wanted.pop_first() {
        if table.files.arrived.contains_key(&file) || screens.other_files.contains_key(&file) {
            continue;
        }
        match asset_path(&file, source.clone().unwrap_or_default()) {
            Ok(path) => {
                screens.other_files.insert(file, server.load(path));
            }
            Err(outside) => arrivals.push((file, Err(outside))),
        }
    }
    for (file, handle) in &screens.other_files {
        if have_files_changed || !files.arrived.contains_key(file) {
            let content = content_of(file, handle, &server, &other_files);
            arrivals.extend(content.map(|content| (file.clone(), content)));
        }
    }

    let mut is_stale = !screens.is_loaded();
    for file in store(arrivals, &mut screens.context.stage.files) {
        // Pictures, sheets and fonts are replaced in place. Layouts and the table are not.
        let mut loading = screens.context.host().loading;
        let changes = loading.store.changes();
        log_failure(loading.reload(&file));
        is_stale |= loading.store.changes() == changes;
    }
    if is_stale {
        screens.start(table.table.clone());
    }
}

/// Keeps the files that have come, and gives those that had other content before.
fn store(arrivals: Vec<(String, Content)>, files: &mut AssetFiles) -> Vec<String> {
    let mut saved = Vec::new();
    for (file, content) in arrivals {
        let before = files.arrived.insert(file.clone(), content.clone());
        if before.is_some_and(|before| before != content) {
            saved.push(file);
        }
    }
    saved
}

/// It is `None` while the file is on its way.
fn content_of(
    file: &str,
    handle: &Handle<FileAsset>,
    server: &AssetServer,
    assets: &Assets<FileAsset>,
) -> Option<Content> {
    if let Some(asset) = assets.get(handle) {
        return Some(Ok(asset.0.clone()));
    }
    let LoadState::Failed(error) = server.load_state(handle) else {
        return None;
    };
    Some(Err(match *error {
        AssetLoadError::AssetReaderError(AssetReaderError::NotFound(_)) => {
            Diagnostic::not_found(file)
        }
        _ => Diagnostic::new(file, error),
    }))
}

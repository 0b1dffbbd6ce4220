//! The pages whose code blocks are doctests.
#![cfg(doctest)]

#[doc = include_str!(concat!(env!("OUT_DIR"), "/collision.md"))]
struct Collision;

#[doc = include_str!("../../../docs/recipes.md")]
struct Recipes;

#[doc = include_str!("../../../docs/from-cocos2d-x.md")]
struct FromCocos;

#[doc = include_str!("../../../docs/cocos-studio.md")]
struct CocosStudio;

#[doc = include_str!("../../../docs/other-engines.md")]
struct OtherEngines;

#[doc = include_str!("../../../docs/screens.md")]
struct Screens;

#[doc = include_str!("../../../docs/controls.md")]
struct Controls;

#[doc = include_str!("../../../docs/game-loop.md")]
struct GameLoop;

#[doc = include_str!("../../../docs/input.md")]
struct Input;

#[doc = include_str!("../../../docs/ldtk.md")]
struct Ldtk;

#[doc = include_str!("../../../docs/own-assets.md")]
struct OwnAssets;

#[doc = include_str!("../../../docs/particles.md")]
struct Particles;

#[doc = include_str!("../../../docs/saves.md")]
struct Saves;

#[doc = include_str!("../../../docs/sound.md")]
struct Sound;

#[doc = include_str!("../../../docs/drawing.md")]
struct Drawing;

#[doc = include_str!("../../../docs/materials.md")]
struct Materials;

#[doc = include_str!("../../../docs/maps.md")]
struct Maps;

#[doc = include_str!("../../../docs/menus.md")]
struct Menus;

#[doc = include_str!("../../../docs/formats.md")]
struct Formats;

#[doc = include_str!("../../../docs/navigation.md")]
struct Navigation;

#[doc = include_str!("../../../docs/scripts.md")]
struct Scripts;

#[doc = include_str!("../../../docs/sheets.md")]
struct Sheets;

#[doc = include_str!("../../../docs/shipping.md")]
struct Shipping;

//! The twelve levels. Their titles, words and hints are in `assets/languages`.

use super::tool::Tool::{self, *};

/// The tools, the hearts for each star, and the map as [`Level::new`](super::level::Level::new) reads it.
pub(in crate::exhibit) const LEVELS: [(&[Tool], [u64; 3], &str); 12] = [
    (
        &[School],
        [18, 24, 28],
        "___R.R______G.G___
         _RRRRRR____G.GGGG_
         RR.RRR.GRG_GGGG.GG
         ...RRRRRRRRGG.G.GG
         RRRR.GRRRGGG.GGGGG
         RR..RRGGSRRRG.GGGG
         R.RR.RRGRGRG.GGG..
         RR.RRRGGRRGGG..GGG
         _RRRRR_GGR_..GGGG_
         __RRR_______GGGG__",
    ),
    (
        &[School],
        [40, 47, 53],
        "__RR.RRRRRRR^^^^____
         _..R.RRRRRRR.R^^^^__
         R.R.^RRG^^^^^^GGR^^_
         .RR^GGGG.^^^^.GRGR^^
         RR.RRRRGGGRGRGRRRRR^
         .RRGRRSGGGRGRRRSRRGG
         ^^^RGGGGGRGG.GGRR.GG
         ^^^^RGRRG^^^^RRGGRGG
         _^^^^GRR^^GGGGRGGG.G
         __^^^^^GG..G...GGGG_
         ____^^G.GGG..G.G.G__",
    ),
    (
        &[Park],
        [15, 17, 19],
        "___RRR.R____GGGGG___
         _RRRRR.R.^^GGG.GGG._
         RRRRRR.R.^^.GGGGGGG.
         RRR.R.R^^^^^^GGG...G
         R.R.RRR^...^^G.GG.GG
         R.RRRR^.....^GGGGG.G
         .RR.R.^..P..^GGG.GGG
         .R..RR^.....^..G.GGG
         R..RRRR^...^.GGGGG.G
         _RRRRRR.^^^^GGGGG.G_
         __..R.RR^^^GGGGGG.__
         ____RRR______GGG____",
    ),
    (
        &[School, Park],
        [30, 34, 37],
        "___RGG___RRR.RRR^..___
         __RRRGR^RRRRRRR^.....^
         _GRRG.RRRRRR.RR^..^...
         _RRRSRRR.R.RR^^..^^^..
         _RGGGGG.RRRR^...^^^^..
         _GRRGGG^^RR^....^^^^.^
         .GGGGGG.G^^^..P..^^...
         .GGGGGGGGGG^^....^..._
         ..GGGGGGGG.GG^..^^..__
         _GGGGG.GGGG...^^G..___
         ___GGGG.GGGG.GGGG_____",
    ),
    (
        &[Park, Bridge],
        [15, 17, 18],
        "__RRRR..RRR^^~~_G.G.__
         _RRRRR..R^^..~~GGG..._
         R.RR.RR^^.....~~GGGGG.
         .RRRRR^...^^..~~GG.GGG
         RRRR.^...^^^.^~~GGGG..
         ..R.R^.P..^..=~.GGGGG_
         RRRRR.....^^.~~G.GGG._
         R.RRR^.....^~~G.G.GGG_
         _RRRRR^...^^~~GG..G.__
         __RRRRR^^RR.~~GGGGG___
         ____R.RRRRR.~~.G______",
    ),
    (
        &[Park, Bridge],
        [14, 16, 18],
        "__RRR.RR~~~~~~~~~~~__
         _RR.RRRR~~RRR~~~~~GG_
         RRRRRRR.~RRRRR~~~GG.G
         RRRR.RRR~~^^^~~~~GG.G
         R.RRR.RR~^...^~~~..GG
         RRRRR.RR~.....~~~GG.G
         .R.RRRRR~..P..=~~GGGG
         RR..RR.R~.....~~~GGGG
         .RRRRR..~~...~~~~.G._
         _..RRRRR~~~~~~~~~~G__
         __RRR..R~~~~~~~~~~___",
    ),
    (
        &[Block],
        [19, 23, 29],
        "_.RRRRRRRR^.GG.GGGGG_
         R.R.RRR.R^^^..GGGG.G.
         RR^^^^^^^^^^^^^^^^^.G
         R.^~~^^RRRRGGG^^~~^GG
         RR^~~^^RR.RGG.^^~~^GG
         .R^~~^^RRRKGGG^^~~^GG
         RR^~~^^.RRGGGG^^~~^.G
         R.^^^^^RRRGG.G^^^^^.G
         RR^^^^^^^^^^^^^^^^^GG
         .RR.RR.RR^^^GGGGGGGG.
         _RRRRRR.RR^GGGGGG.G._",
    ),
    (
        &[School, RentHelp],
        [12, 17, 22],
        "__RRR.__________GGG__
         _R.RR.R___.GR__.GG.G_
         RRRR.R.R^GGRGR^..GGGG
         R..RR.RRGGRRGRG.GG.G.
         .R..RRRRGGH$SRRGGGG.G
         R.RR.RRR.GGGRGGG.GGGG
         RRRRR..R^GGRRG^GG.GGG
         _.R..R.__^GRR^_G..GG_
         __RRRR__________..G__",
    ),
    (
        &[School, Park, RentHelp],
        [31, 40, 46],
        "__^.GR^__RRRRRRR_____
         _^RRGRR^R.RRR.R.RR___
         _RRR..G.R.RRRRRRRRR__
         _GG.S.RGR.R.RR^^^^RR_
         _RGG.RRR..RR^^^...^^_
         _.RRRGG^^.RR^^.....^_
         GGGRGRG.^^^^^^..PH.^_
         GG.G...GGGGG^^.....^_
         GGG.G..G.GG..^^...^__
         _GGGGGGGGGG..G^^^^___
         ___GG.G.GGGGG________",
    ),
    (
        &[School, Park, Block, Bridge],
        [36, 45, 50],
        "__RR.RRR.~~_G.G.GGG__
         _RRRR.RRR~~GGGGGG.GG_
         ..RRRRRR.~~.GGGG.GGGG
         RRRRRRRR.~~G.GGGG.GGG
         RRRRRKRRR=~.GG....G.G
         RRRRRRRRR~~G..GGGGGG_
         _RRRRRRR~~~~GGGGGGG__
         ~~~~~~~~~~~~~~~~~~~~~
         ~~~~~~~^GGR^~~~~~~~~~
         ___RRR^RGRGR^GGG_____
         __RR.RRGGGRGGGGG.____
         __.RR.RGGSRGRGGGG____
         __R.RRRGRGRRGG.GG____
         ___RRR^GRRGR^GGG_____
         _______^RRR^_________",
    ),
    (
        &Tool::ALL,
        [24, 34, 42],
        "_..R.~~~~~~~~~~~GG.._
         R.RR.R~~~...~~~..G.GG
         RRRRR.~~.....~~GG.GGG
         .R.RRR=~..PH.~=.GG.GG
         RR..RR~~.....~~GGGG.G
         _.RRRR~~~...~~~G.GGG_
         __.R~~~~~~~~~~~~~.G__
         ~~~~~~~~~~~~~~~~~~~~~
         ___~~~~~^RRG^~~~~~___
         ___~RRR^GGGRG^G.G~___
         __~RRRRGGRGRGG.GGG~__
         __~R.R.RGS$HGG.G..~__
         __~R.R.GGRGRRGGGGG~__
         ___~.RR^RGRRG^GGG~___
         ____~~~~^RRG^~~~~____",
    ),
    (
        &Tool::ALL,
        [45, 60, 72],
        "__R.R.RRRR..~~__.G.G.G__
         _R.RRRRRRR.R~~GGGGG.GGG_
         .RRRRRRR.RRR~~GGGGG..G..
         RR.RRKRRRRRR=~GG.GGGG.GG
         R.RRRRRRRR.R~~GGGGG.G.GG
         R.RRRRRRR..~~..G..GG.GG_
         _.RRRRR...R~~^^GG...GG__
         ~~~~~~~~~~~~~~^^^RRG^^__
         ~~~~~~~~~~~~~~^^RRRGR^^_
         _RR^^GRR^.G.~~^GRGGGRR^_
         RRR^RGG.G^GG~~^RGS$HR.^_
         .RRRRRGGRRGG~~^.RGRGR.^_
         RR.RGGSGRRGGG~~^RGRGR^^_
         RRRGR.RRRGGGG~~^^RRR^RR_
         _RR^G.GRG^GGG~~.R.RRRRR_
         __R^^RGR^^GG_~~_R..RRR__",
    ),
];

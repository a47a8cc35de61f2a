# The first DEX file defines this class too, and wins.
.class public LChild;
.super Ljava/lang/Object;

.class public final synthetic Lo/g;
.super Ljava/lang/Object;
.implements Ljava/lang/Runnable;

.method public synthetic constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method public final run()V
    .registers 1
    invoke-static {}, Ljava/lang/System;->gc()V
    return-void
.end method

.class public synthetic Lh;
.super Ljava/lang/Object;

.field public static unsafe:Ljava/lang/Object;

.method static constructor <clinit>()V
    .registers 4
    return-void
.end method

.method public static synthetic api()V
    .registers 4
    return-void
.end method

.method public static synthetic outline()V
    .registers 4
    return-void
.end method

.method public static synthetic fail()V
    .registers 4
    const/4 v0, 0
    throw v0
.end method
